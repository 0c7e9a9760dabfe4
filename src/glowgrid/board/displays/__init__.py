"""The displays. Importing one loads no driver; opening it does."""
