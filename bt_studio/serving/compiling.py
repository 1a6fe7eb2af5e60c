"""The process that fills the kernel cache when `serve` starts.

Compiling holds the GIL and keeps its memory, so neither the web server nor the worker should do it all.
"""

from bt_studio.serving.children import serve_parent

if __name__ == "__main__":
    serve_parent()

    from bt_studio.core.kernels import warm_up_all
    from evolution import similarity

    warm_up_all()
    similarity.warm_up()
