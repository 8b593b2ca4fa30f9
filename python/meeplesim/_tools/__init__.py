"""What the commands do, as functions: the arena, training, the benchmark and terminal play."""
