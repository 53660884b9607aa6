"""Turns gamepads into key presses, so that every screen works with one."""

import pygame

_PUSHED, _RELEASED = 0.6, 0.35  # Apart, so that a trembling stick presses once.
_BUTTON_KEYS = {0: pygame.K_RETURN, 1: pygame.K_ESCAPE, 2: pygame.K_r, 3: pygame.K_t}
# PS4 and Switch pads have no hat, and send these for the D-pad. On others they mean other things.
_D_PAD_KEYS = {11: pygame.K_UP, 12: pygame.K_DOWN, 13: pygame.K_LEFT, 14: pygame.K_RIGHT}
_AXIS_KEYS = (pygame.K_LEFT, pygame.K_RIGHT), (pygame.K_UP, pygame.K_DOWN)


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, pygame.joystick.JoystickType] = {}
        self._leanings: dict[tuple[object, ...], int] = {}

    def translate(self, event: pygame.Event) -> list[pygame.Event]:
        """The key presses that an event stands for, or the event itself if it is no gamepad's."""
        keys = []
        if event.type == pygame.JOYDEVICEADDED:
            if event.device_index < pygame.joystick.get_count():  # It may be gone again.
                gamepad = pygame.joystick.Joystick(event.device_index)
                self._open[gamepad.get_instance_id()] = gamepad
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
        elif event.type == pygame.JOYBUTTONDOWN:
            pad = self._open.get(event.instance_id)
            known = _BUTTON_KEYS | ({} if pad and pad.get_numhats() else _D_PAD_KEYS)
            keys = [known[event.button]] if event.button in known else []
        elif event.type == pygame.JOYHATMOTION:
            across, up = event.value
            keys = self._lean("hat", event, 0, across) + self._lean("hat", event, 1, -up)
        elif event.type == pygame.JOYAXISMOTION:
            keys = self._lean("stick", event, event.axis, event.value) if event.axis < 2 else []
        else:
            return [event]
        number = sum(other < event.instance_id for other in self._open) if keys else 0
        return [pygame.Event(pygame.KEYDOWN, key=key, mod=0, gamepad=number) for key in keys]

    def _lean(self, control: str, event: pygame.Event, axis: int, value: float) -> list[int]:
        place = control, event.instance_id, axis
        before = self._leanings.get(place, 0)
        if _RELEASED < abs(value) < _PUSHED:
            return []
        self._leanings[place] = now = (value >= _PUSHED) - (value <= -_PUSHED)
        return [_AXIS_KEYS[axis][now > 0]] if now not in (0, before) else []
