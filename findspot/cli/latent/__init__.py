"""Commands that explore the models' latent spaces."""
