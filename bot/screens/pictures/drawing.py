"""What the pictures share: colours, lettering and the file format."""

from io import BytesIO

from PIL import Image, ImageFont

Point = tuple[float, float]

# A picture with a background of its own reads the same on dark and light themes.
BACKGROUND = "#22252b"
LIGHT_INK = "#f2f3f5"
DARK_INK = "#111214"


def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font that comes with Pillow. It has one weight, and little beyond ASCII."""
    return ImageFont.load_default(size)


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)  # Higher levels cost much time for few bytes.
    return file.getvalue()
