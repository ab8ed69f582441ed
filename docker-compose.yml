# Spiderweb with several workers, PostgreSQL and Redis. See docs/running.md.
name: spiderweb

services:
  web:
    build: .
    command: spiderweb serve --host 0.0.0.0 --workers ${WORKERS:-2}
    environment:
      DATABASE_URL: postgres://spider@postgres/spiderweb
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env, as docs/running.md shows}
      REDIS_URL: redis://redis:6379/0
      SPIDER_URL: ${SPIDER_URL:-}
      SPIDER_PROXIES: ${SPIDER_PROXIES:-}
      SPIDER_LOG_LEVEL: ${SPIDER_LOG_LEVEL:-}
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - data:/data # holds the secret key, which the first start makes
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    ulimits:
      nofile: 65536

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: spider
      POSTGRES_DB: spiderweb
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username spider --dbname spiderweb
      interval: 5s
      retries: 12
    restart: unless-stopped

  # Carries broadcasts and rate limits only, so it stores nothing.
  redis:
    image: redis:8
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: redis-cli ping
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  postgres:
