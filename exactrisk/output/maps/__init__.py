"""Maps: where things go and how they look, and the view that a browser draws."""
