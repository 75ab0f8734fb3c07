"""Plans a run of many trials, and says what each is expected to give."""
