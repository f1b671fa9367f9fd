"""Design mode: the painting tools that both games share."""
