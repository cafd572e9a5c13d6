"""One module for each kind of hardware. `interface` says what they do, and `registry` lists them."""
