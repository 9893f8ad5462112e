"""Findspot: a knowledge-graph workbench for heritage crime, provenance and hidden networks.

`__init__.pyi` lists the public names. Each is imported on first use, to keep start-up quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
