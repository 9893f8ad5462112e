"""The events that claims tell of, such as sales: each once, with its price and its date."""
