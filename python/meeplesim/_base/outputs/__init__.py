"""Every file that we write for a user.

``kinds`` says what each kind may be called, and which files go beside it. ``claims`` reserves those
paths before the work begins. ``writing`` makes each file appear whole or not at all.
"""
