FROM python:3.11-slim

# Each visitor's page runs in a thread, and glibc would give many of them a heap that it never returns.
ENV MALLOC_ARENA_MAX=2 \
    PYTHONUNBUFFERED=1 \
    STREAMLIT_SERVER_HEADLESS=true

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN python -m compileall -q . && useradd --create-home stepmine
USER stepmine

EXPOSE 8501
HEALTHCHECK CMD python -c "import os, urllib.request as web; base = os.getenv('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); web.urlopen('http://127.0.0.1:8501/' + (base + '/_stcore/health').lstrip('/'), timeout=10)"

# Through cli.py, which keeps Streamlit from asking a public service for this machine's address.
CMD ["python", "cli.py", "--host", "0.0.0.0", "--port", "8501"]
