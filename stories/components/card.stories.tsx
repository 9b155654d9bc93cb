import { createComponentMeta, type Story } from '../support/component';
import { buildButton, buildText, buildTextCard } from '../support/messages';

const descriptions = {
  child: 'The id of the content. Use a Column for several components.',
};

export default {
  ...createComponentMeta(
    'Card',
    {
      child: 'body',
      others: [
        { id: 'body', component: 'Column', align: 'start', children: ['title', 'note', 'view'] },
        buildText('title', 'Order shipped', 'h3'),
        buildText('note', 'It arrives on Friday.'),
        ...buildButton('view', 'Track it'),
      ],
    },
    { descriptions },
  ),
  title: 'Components/Card',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Nested: Story = { args: { others: buildTextCard('body', 'A card in a card') } };
