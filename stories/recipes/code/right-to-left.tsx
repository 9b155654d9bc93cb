import { BasicStringsProvider } from 'use-a2ui/basic';
import { buildBookingForm } from './booking-form';
import { StaticSurface } from './static-surface';

const arabicLabels = {
  title: 'احجز طاولة',
  name: 'الاسم',
  nameRequired: 'أدخل اسمك.',
  time: 'الوقت',
  guests: 'الضيوف',
  seating: 'مكان الجلوس',
  inside: 'في الداخل',
  terrace: 'الشرفة',
  remind: 'ذكّرني في اليوم نفسه',
  terms: 'الشروط',
  termsText: 'نحتفظ بالطاولة لمدة ١٥ دقيقة.',
  book: 'احجز',
};

export function RightToLeftForm() {
  return (
    <div dir="rtl" lang="ar">
      <BasicStringsProvider strings={{ close: 'إغلاق' }}>
        <StaticSurface messages={buildBookingForm(arabicLabels)} locale="ar" />
      </BasicStringsProvider>
    </div>
  );
}
