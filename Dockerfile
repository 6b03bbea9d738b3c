FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY bot bot
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system twentyone \
    && install -d -o twentyone /data

USER twentyone
WORKDIR /data
# With this set, the bot refuses an SQLite file that is not on a mounted volume.
ENV TWENTYONE_IN_CONTAINER=1
ENTRYPOINT ["twentyone"]
