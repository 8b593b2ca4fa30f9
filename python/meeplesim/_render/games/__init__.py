"""The picture of each game, in a module that is named for its id."""
