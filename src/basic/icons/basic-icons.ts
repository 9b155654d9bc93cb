// prettier-ignore
import {
  ArrowLeft, ArrowRight, Bell, BellOff, Calendar, CalendarDays, Camera, Check, CircleAlert, 
  CircleQuestionMark, CircleUser, CreditCard, Download, Ellipsis, EllipsisVertical, Eye, EyeOff, FastForward, Folder,
  Heart, House, Image, Info, Lock, LockOpen, Mail, MapPin, Menu, Paperclip, Pause, Pencil, Phone, Play, Plus, Printer,
  RefreshCw, Rewind, Search, SendHorizontal, Settings, Share2, ShoppingCart, SkipBack, SkipForward, Square, Star,
  StarHalf, Trash2, TriangleAlert, Upload, User, Volume, Volume1, Volume2, VolumeX, X, type IconNode,
} from 'lucide';
import type { BasicIconName } from '../../core';

const fillIcon = (icon: IconNode): IconNode =>
  icon.map(([tag, attributes]) => [tag, { ...attributes, fill: 'currentColor' }]);

// prettier-ignore
export const BASIC_ICONS: Record<BasicIconName, IconNode> = {
  accountCircle: CircleUser, add: Plus, arrowBack: ArrowLeft, arrowForward: ArrowRight, attachFile: Paperclip,
  calendarToday: Calendar, call: Phone, camera: Camera, check: Check, close: X, delete: Trash2, download: Download,
  edit: Pencil, event: CalendarDays, error: CircleAlert, fastForward: FastForward, favorite: fillIcon(Heart),
  favoriteOff: Heart, folder: Folder, help: CircleQuestionMark, home: House, info: Info, locationOn: MapPin,
  lock: Lock, lockOpen: LockOpen, mail: Mail, menu: Menu, moreVert: EllipsisVertical, moreHoriz: Ellipsis,
  notificationsOff: BellOff, notifications: Bell, pause: Pause, payment: CreditCard, person: User, phone: Phone,
  photo: Image, play: Play, print: Printer, refresh: RefreshCw, rewind: Rewind, search: Search,
  send: SendHorizontal, settings: Settings, share: Share2, shoppingCart: ShoppingCart, skipNext: SkipForward,
  skipPrevious: SkipBack, star: fillIcon(Star), starHalf: [...Star, ...fillIcon(StarHalf)], starOff: Star, stop: Square,
  upload: Upload, visibility: Eye, visibilityOff: EyeOff, volumeDown: Volume1, volumeMute: Volume,
  volumeOff: VolumeX, volumeUp: Volume2, warning: TriangleAlert,
};
