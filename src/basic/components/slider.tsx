import type { ChangeEvent, ReactElement } from 'react';
import type { BasicProps } from '../attributes';
import { useField } from '../forms/use-field';
import { roundFloat, useSlider } from '../forms/use-slider';

/** Browsers compute in decimal, where three steps of 33.333333333333336 would exceed 100. */
const toNativeStep = (step: number): number => (roundFloat(step) === step ? step : step * (1 - 1e-14));

export function Slider(props: BasicProps<'Slider'>): ReactElement {
  const { value, valueText, step, isOnStep, setPosition } = useSlider(props);
  const field = useField('Slider', props, {
    'data-a2ui-part': 'range',
    type: 'range',
    // A browser would clamp and round the agent's value, and the thumb would then disagree with the data.
    min: Math.min(props.min, value),
    max: Math.max(props.max, value),
    step: isOnStep ? toNativeStep(step) : 'any',
    value,
    disabled: props.a2ui.readOnly,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setPosition(target.valueAsNumber),
  });
  return field.renderField(
    <>
      {field.label}
      <input {...field.controlProps} />
      <span data-a2ui-part="value" aria-hidden>
        {valueText}
      </span>
    </>,
  );
}
