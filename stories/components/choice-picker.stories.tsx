import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildCheck } from '../support/messages';

const descriptions = {
  label: 'The visible label.',
  variant: 'Whether the user can select one option or several.',
  options: 'The options. `label` is displayed and `value` is stored.',
  value: 'The path of the array of selected values.',
  displayStyle: 'Renders radio buttons or checkboxes, or chips.',
  filterable: 'Adds a search field that filters the options.',
};

export default {
  ...createComponentMeta(
    'ChoicePicker',
    {
      label: 'Seating',
      options: ['Terrace', 'Garden', 'Café', 'Bar'].map((label) => ({ label, value: label.toLowerCase() })),
      value: { path: '/seating' },
      data: { seating: ['garden'] },
    },
    { descriptions },
  ),
  title: 'Components/ChoicePicker',
  tags: ['autodocs'],
};

export const SingleSelection: Story = {};

export const MultipleSelection: Story = {
  args: { variant: 'multipleSelection' },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByLabelText('Bar'));
    await expect(canvas.getAllByRole('checkbox', { checked: true })).toHaveLength(2);
  },
};

export const Chips: Story = { args: { displayStyle: 'chips', variant: 'multipleSelection' } };

export const Filterable: Story = {
  args: { filterable: true },
  async play({ canvas, userEvent }) {
    await userEvent.type(canvas.getByLabelText('Filter options'), 'cafe');
    await expect(canvas.getByRole('radio')).toHaveAccessibleName('Café');
  },
};

export const Required: Story = {
  args: {
    variant: 'multipleSelection',
    checks: [buildCheck('required', { value: { path: '/seating' } }, 'Choose at least one.')],
  },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByLabelText('Garden'));
    await userEvent.click(document.body);
    await expect(await canvas.findByRole('alert')).toHaveTextContent('Choose at least one.');
  },
};

export const ReadOnly: Story = { args: { readOnly: true } };
