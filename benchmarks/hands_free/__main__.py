from benchmarks.hands_free.score import run

for name, figure in run().items():
    print(f"{name}: {figure}")
