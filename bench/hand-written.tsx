import { memo, useState } from 'react';

/** The lower bound: the same screens in memoized React, with no protocol, no input validation and little styling. */

export interface Product {
  id: string;
  name: string;
  price: number;
  stock: number;
}

const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const [row, column] = [
  { display: 'flex', gap: 8 },
  { display: 'flex', flexDirection: 'column', gap: 8 },
] as const;

const ProductRow = memo(function ProductRow({ id, name, price, stock }: Product) {
  return (
    <div style={row}>
      <span>{name}</span>
      <span>{dollars.format(price)}</span>
      <span>{`${stock} in stock`}</span>
      <button onClick={() => id}>
        <span>Buy</span>
      </button>
    </div>
  );
});

export function Products({ products }: { products: Product[] }) {
  return (
    <div style={column}>
      {products.map((product) => (
        <ProductRow key={product.id} {...product} />
      ))}
    </div>
  );
}

const Offer = memo(function Offer({ id, name, price }: Product) {
  return (
    <div style={{ padding: 16, border: '1px solid' }}>
      <div style={column}>
        <h3>{name}</h3>
        <span>Ships within two days</span>
        <div style={row}>
          <span>{dollars.format(price)}</span>
          <button onClick={() => id}>
            <span>Buy</span>
          </button>
        </div>
      </div>
    </div>
  );
});

export function Offers({ products }: { products: Product[] }) {
  return products.map((product) => <Offer key={product.id} {...product} />);
}

const Line = memo(function Line({ text }: { text: string }) {
  return <span>{text}</span>;
});

export function Lines({ lines }: { lines: string[] }) {
  return (
    <div style={column}>
      {lines.map((text) => (
        <Line key={text} text={text} />
      ))}
    </div>
  );
}

const Field = memo(function Field({ index }: { index: number }) {
  const [value, setValue] = useState('');
  return (
    <label style={column}>
      {`Field ${index}`}
      <input value={value} onChange={(event) => setValue(event.target.value)} />
      {value.length > 200 && <span>Too long</span>}
      {index === 0 && <span>{value}</span>}
    </label>
  );
});

export function Form({ size }: { size: number }) {
  return (
    <div style={column}>
      {Array.from({ length: size }, (_, index) => (
        <Field key={index} index={index} />
      ))}
    </div>
  );
}
