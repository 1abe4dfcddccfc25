"""Matching a spoken or typed phrase to the speaker's legal actions.

`spotting` finds the names and listed words in it, and `clauses` who does what, and whether they mean it now. `fitting`
tries each clause on each action, `doubts` weighs the fit, `readings` fills in what went unsaid from the situation, and
`understanding` decides whether to act.
"""
