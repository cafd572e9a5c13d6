"""The one procedure: `order` lists its steps, and each step asks through a Guide and acts on a Setup."""
