"""From raw text to tokens: arrays in, arrays out."""
