FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --no-audit --no-fund && npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client tini \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/packed \
  npm install --global --no-audit --no-fund /packed/winnow-*.tgz \
  && npm cache clean --force \
  && install -d -m 700 -o node -g node /data

USER node
WORKDIR /data
ENV WINNOW_DATA_DIR=/data WINNOW_HOST=0.0.0.0 PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/ready`).then((reply) => process.exit(+!reply.ok))"]
# tini collects the processes that git and a repository's commands leave behind.
ENTRYPOINT ["tini", "--", "winnow"]
CMD ["serve"]
