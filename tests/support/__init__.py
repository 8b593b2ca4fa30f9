"""What the tests share. Nothing in this folder knows a particular game."""
