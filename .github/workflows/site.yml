# Publishes the manual, with the game, on GitHub Pages.
name: Site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-24.04
    # The scripts in .ci are written for this system, and tried on it.
    container: debian:12
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/docs
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
