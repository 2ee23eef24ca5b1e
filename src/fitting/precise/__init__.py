"""Arithmetic with more digits than a float has. Nothing here is statistics.

The textbook's formulas are right; it is rounding that spoils them. So we keep the formulas and take
away the rounding, in three ways that give the same digits on every machine:

    sums       sums of products over all the rows, exactly
    decimals   the small table of those sums, worked on with 130 digits
    pairs      a result for each row, with about 32 digits
"""
