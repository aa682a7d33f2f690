from dawg_solver.files import text as _text

globals().update({k: v for k, v in vars(_text).items() if not k.startswith("__")})
