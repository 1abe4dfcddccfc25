"""Each module times one thing beside its baseline, in the same run."""
