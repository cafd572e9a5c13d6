# One thing to say, in no language yet. The catalogues in c4_language make a sentence of it.
string code        # such as game-hand
string facts "{}"  # a JSON object, such as {"column": 3}
