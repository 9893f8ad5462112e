# Build from the repository's root: docker build --file docker/Dockerfile .
FROM python:3.11-slim-bookworm

# DGL needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv

WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY findspot findspot
RUN uv pip install --system --no-cache --compile-bytecode --torch-backend cpu --constraints requirements.lock . \
    && useradd --create-home findspot

USER findspot
WORKDIR /home/findspot
ENV FINDSPOT_CASE=/home/findspot/case
EXPOSE 8501
CMD ["sh", "-c", "findspot db start && exec findspot dashboard --host 0.0.0.0 --port 8501"]
