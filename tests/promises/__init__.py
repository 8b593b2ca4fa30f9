"""The two promises: programs keep working, and stored files keep opening."""
