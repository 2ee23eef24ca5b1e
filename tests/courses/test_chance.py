PAGE = """
```python setup
import random
import numpy as np

drawn = f"{random.randrange(10**9)}-{np.random.randint(10**9)}-{np.random.default_rng().integers(10**9)}"
```

{= drawn}

```python run
print(drawn)
```
"""


def test_prose_and_cells_see_the_same_unseeded_numbers_from_the_setup(course):
    page = course.write({"docs/index.md": PAGE}).build().page()
    assert page.p.get_text() == page.select_one(".tb-output").get_text().strip()
