"""Pictures of positions and components, as text and as SVG, in shapes of our own.

Plain data goes in, and text or SVG comes out. A game's picture is the module in ``games`` that is
named for it. It is given a ``Scene``, and so cannot show what its viewer may not know.
"""
