# Set WINNOW_SECRET and POSTGRES_PASSWORD in .env first. See docs/installing.md.
name: winnow

x-winnow: &winnow
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://winnow@database/winnow
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    WINNOW_SECRET: ${WINNOW_SECRET:?Set WINNOW_SECRET in .env}
    WINNOW_PUBLIC_URL: ${WINNOW_PUBLIC_URL:-http://localhost:3000}
  # Shared, so that both reach the demo's repositories at one path.
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy

services:
  server:
    <<: *winnow
    command: [serve, --no-worker]
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *winnow
    command: [worker]
    # The image's check asks the dashboard, which a worker does not serve.
    healthcheck:
      disable: true

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: winnow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=winnow]
      interval: 2s
      retries: 30

volumes:
  data:
  database:
