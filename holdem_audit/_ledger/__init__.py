"""Cut the pots from what was put in, then hold the record's figures to them. It knows no site."""
