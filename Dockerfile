FROM python:3.15-slim AS build
WORKDIR /source
RUN python -m venv /opt/spiderweb
COPY . .
RUN /opt/spiderweb/bin/pip install --no-cache-dir --constraint requirements.lock ".[postgres]"

FROM python:3.15-slim
COPY --from=build /opt/spiderweb /opt/spiderweb
RUN useradd --create-home --uid 10001 spider && install -d -o spider -m 700 /data
ENV PATH=/opt/spiderweb/bin:$PATH SPIDER_DATA_DIR=/data
USER spider
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["spiderweb", "serve", "--host", "0.0.0.0"]
