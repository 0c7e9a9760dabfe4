site_name: glowgrid
site_dir: build/site
use_directory_urls: false # so that the site also opens from a disk
exclude_docs: |
  site/*.py
  site/search.js
  game/tsconfig.json
  __pycache__/
hooks: [docs/site/hooks.py, docs/site/game.py]
watch: [README.md, src, csrc/include]
extra_css: [site/extra.css]

nav:
  - Home: index.md
  - Play now: game/index.html
  - Tutorials:
      - tutorials/board.md
      - tutorials/embed.md
      - tutorials/simulation.md
  - Guides:
      - Play: [rules.md, browser.md, play.md, web.md, review.md, bots.md, deep.md, records.md, pictures.md]
      - Build a board: [board.md, devices.md, leds.md]
      - Simulate: [simulation.md, runs.md, reports.md, solver.md, balance.md, findings.md]
      - Program: [python.md, batches.md, search.md, learning.md, table.md, embedding.md, javascript.md]
      - Look inside: [platforms.md, limits.md, performance.md, architecture.md]
  - Reference:
      - reference/commands.md
      - reference/python.md
      - reference/front-ends.md
      - reference/c.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # the pages fetch nothing from other sites
  features: [content.code.copy, navigation.footer, navigation.sections, toc.follow]
  icon:
    logo: material/dots-grid
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: black }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 4 }

plugins:
  - search:
      separator: '&\w+;|[^\w&]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/site/api.py]
            docstring_style: null
            filters: public
            heading_level: 3
            inherited_members: true
            line_length: 88
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
