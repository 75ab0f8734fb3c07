"""Records a real provider's traffic as a cassette, with its keys masked."""
