"""The arm shows a printed card to its cameras, and c4 works out their lenses and poses, and the joints' zeros."""
