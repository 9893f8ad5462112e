# Short names for start.py, which does the work.
PYTHON ?= python3

.PHONY: demo test lint install lock

demo test lint install lock:
	$(PYTHON) start.py $@ $(ARGS)
