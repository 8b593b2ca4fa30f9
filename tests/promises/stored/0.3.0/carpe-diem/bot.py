import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    params = request["params"]
    step = "nonsense" if params["seat"] else params["steps"][0]
    print(json.dumps({"id": request["id"], "result": step}), flush=True)
