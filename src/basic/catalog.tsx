import { basicDefinition } from '../core';
import { hookless, implementCatalog, WEIGH, type A2uiComponents, type Weigh } from '../index';
import { getWeightStyle } from './attributes';
import { Button } from './components/button';
import { CheckBox } from './components/check-box';
import { ChoicePicker } from './components/choice-picker';
import { DateTimeInput } from './components/date-time-input';
import { Icon } from './components/icon';
import { TextField } from './components/text-field';
import { Card, Column, Divider, List, Row } from './components/layout';
import { AudioPlayer, Image, Video } from './components/media';
import { Modal } from './components/modal';
import { Slider } from './components/slider';
import { Tabs } from './components/tabs';
import { Text } from './components/text';

// prettier-ignore
const components = {
  Text, Image, Icon, Video, AudioPlayer, Row, Column, List, Card, Tabs, Modal, Divider,
  Button, TextField, CheckBox, ChoicePicker, Slider, DateTimeInput,
};

// Skips the error boundary of each component, which would add a quarter to React's memory use.
for (const component of Object.values(components)) Object.assign(component, { neverThrows: true });

// List is excluded, because its items must keep their element identity when they move.
[Text, Icon, Row, Column, Card, Divider, Button].forEach(hookless);

const componentsWithOwnWeight = new Set<unknown>(Object.values(components));

const applyWeight: Weigh = (element, weight) =>
  componentsWithOwnWeight.has(element.type) ? (
    element
  ) : (
    <div data-a2ui="Weight" style={getWeightStyle(weight)}>
      {element}
    </div>
  );

/** The 18 basic components. Spread them into `implementCatalog` to add or replace some. */
export const basicComponents: A2uiComponents<typeof basicDefinition> = {
  ...components,
  [WEIGH]: applyWeight,
};

/** A2UI's basic catalog, with its components. The styles are in `use-a2ui/basic.css`. */
export const basicCatalog = implementCatalog(basicDefinition, basicComponents);
