"""The experts together, and the models that combine their scores."""
