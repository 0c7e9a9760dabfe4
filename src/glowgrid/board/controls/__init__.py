"""The controls. Importing one loads no driver; starting it does."""
