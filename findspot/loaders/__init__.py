"""Files to claims. The readers are imported on first use, as most commands read no file."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
