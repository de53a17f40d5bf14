"""Pictures as the bytes of a file."""

import io

import cv2
import numpy as np
from PIL import Image

PDF_INCHES = 11
"""The longer side of a photo made into a PDF."""


def encoded(image: Image.Image, suffix: str) -> bytes:
    data = io.BytesIO()
    if suffix == ".jpg":
        image.save(data, "JPEG", quality=92, subsampling=0)
    elif suffix == ".pdf":
        image.save(data, "PDF", resolution=max(image.size) / PDF_INCHES, quality=92)
    else:
        # Several times quicker than Pillow on a page.
        data.write(cv2.imencode(".png", cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR))[1].tobytes())
    return data.getvalue()
