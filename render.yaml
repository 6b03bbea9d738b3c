# See docs/hosting-render.md. There is no healthCheckPath, because Render would then restart the
# bot during a chat platform's outage, which the bot is built to wait out.
services:
  - type: web
    name: twentyone
    runtime: python
    plan: free
    # The same place as the database. Render cannot change it once the service exists.
    region: oregon
    buildCommand: pip install -r requirements.txt
    startCommand: python -m bot
    envVars:
      - key: DISCORD_TOKEN
        sync: false
      - key: DATABASE_URL
        sync: false
