"""The public calls on the models' latent spaces."""
