"""How numbers are rounded and verdicts worded, for the page and the command line alike."""
