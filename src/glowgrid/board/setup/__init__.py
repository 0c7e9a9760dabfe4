"""What `glowgrid board` does: write the file, test the panel and examine the system."""
