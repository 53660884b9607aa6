"""Makes the keys work on any keyboard layout."""

import pygame

_PLACES_THAT_STEER = pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_D


def as_latin(event: pygame.Event, *, steering: bool) -> pygame.Event:
    """Give a key press the letter that its place has on a US keyboard, where its own is no use.

    That is so for every letter of another script, and while `steering` for W, A, S and D's places.
    """
    place = getattr(event, "scancode", 0) if event.type == pygame.KEYDOWN else 0
    if not pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        return event
    if event.key > 127 or not event.key or (steering and place in _PLACES_THAT_STEER):
        return pygame.Event(event.type, event.dict | {"key": pygame.K_a + place - pygame.KSCAN_A})
    return event
