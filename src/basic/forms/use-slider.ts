import { useEffect, useState } from 'react';
import { useA2uiInputError } from '../../index';
import type { BasicProps } from '../attributes';
import { useBasicStrings } from '../strings';
import { formatLocaleNumber } from './locale-number';
import { formatRangeError } from './range-error';

/** The result of `useSlider`. */
export interface SliderState {
  /** The value to display. It may be between two steps, or out of range. */
  value: number;
  /** `value`, formatted for the store's locale. */
  valueText: string;
  step: number;
  isOnStep: boolean;
  /** Writes the step that is nearest to `position`. */
  setPosition: (position: number) => void;
}

type Options = Pick<BasicProps<'Slider'>, 'min' | 'max' | 'steps' | 'value' | 'a2ui'>;

/** Removes binary floating-point noise, as in `0.30000000000000004`. */
export const roundFloat = (number: number): number => Number(number.toPrecision(15));

function getStep(range: number, steps: number | undefined, isFractional: boolean): number {
  if (!(range > 0 && Number.isFinite(range))) return 1;
  if (steps && steps >= 1) return range / Math.round(steps) || 1;
  return isFractional || range <= 1 ? 10 ** Math.min(0, Math.floor(Math.log10(range)) - 2) || 1 : 1;
}

/**
 * Calls `callback` just before the user may send an action. A default cannot be written on mount: it would count as an
 * unsent edit, and override data that the agent has yet to send.
 */
function useBeforeSubmit(callback: (() => void) | undefined): void {
  useEffect(() => {
    if (!callback) return;
    const controller = new AbortController();
    const options = { capture: true, signal: controller.signal };
    const isButtonClick = (event: Event): boolean =>
      event.composedPath().some((target) => target instanceof HTMLButtonElement);
    document.addEventListener('click', (event) => isButtonClick(event) && callback(), options);
    document.addEventListener('keydown', ({ key }) => key === 'Enter' && callback(), options);
    return () => controller.abort();
  }, [callback]);
}

/** Derives the step and the displayed value from the props of a Slider, and reports a value that is out of range. */
export function useSlider({ min, max, steps, value: binding, a2ui }: Options): SliderState {
  const { locale } = a2ui;
  const strings = useBasicStrings();
  const isInRange = (number: number): boolean => number >= min && number <= max;
  // A binding without data has the value 0.
  const isUnset = binding.value === 0 && !isInRange(0);
  const value = isUnset ? min : binding.value;
  useBeforeSubmit(isUnset ? () => binding.set(min) : undefined);

  const formatNumber = (number: number): string => formatLocaleNumber(number, locale);
  const isOutOfRange = min < max && !isInRange(value);
  useA2uiInputError(a2ui, isOutOfRange ? formatRangeError(strings, [min, max], formatNumber) : undefined);

  // Once true, it stays true: otherwise the step would change during a drag at each integer.
  const [isFractional, setIsFractional] = useState(false);
  if (!isFractional && ![min, max, value].every(Number.isInteger)) setIsFractional(true);
  const step = getStep(max - min, steps, isFractional);

  function snapToStep(position: number, round = Math.round): number {
    const snapped = min + roundFloat(round((position - min) / step) * step);
    return Math.min(max, Math.max(min, Number(snapped.toFixed(10))));
  }
  const isOnStep = Math.abs(snapToStep(value) - value) <= step * 1e-6;

  return {
    value,
    valueText: formatNumber(
      Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(step < 0.01 ? 4 : 2)),
    ),
    step,
    isOnStep,
    // From between two steps, even a small movement reaches the next step in its direction.
    setPosition: (position) =>
      binding.set(snapToStep(position, isOnStep ? Math.round : position > value ? Math.ceil : Math.floor)),
  };
}
