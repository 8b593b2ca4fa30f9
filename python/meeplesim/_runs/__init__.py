"""Runs that outlast a crash, in a folder, and that outgrow a machine, through an executor."""
