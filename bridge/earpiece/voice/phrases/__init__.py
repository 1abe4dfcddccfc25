"""Matching a spoken or typed phrase to the speaker's legal actions.

`words` splits it, `spotting` finds the names and verbs in it, `parsing` fits them to an action, `readings` fills in
what went unsaid, `doubts` looks for signs of table talk, and `understanding` decides whether to act.
"""
