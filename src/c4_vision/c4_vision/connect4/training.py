"""The released way to start c4_vision.training.connect4."""

from c4_vision.training.connect4 import main

if __name__ == "__main__":
    main()
